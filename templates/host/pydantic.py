"""rea's stand-in for the one thing of pydantic's that a bundle uses: a model of plain fields with defaults."""

from typing import Any, Self


class BaseModel:
    @classmethod
    def model_validate(cls, values: dict[str, Any]) -> Self:
        model = cls()
        vars(model).update({name: value for name, value in values.items() if hasattr(cls, name)})
        return model
