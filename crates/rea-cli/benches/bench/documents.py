"""Writes the benchmark's workbooks and slide decks into the folder given as the argument."""

import sys
from pathlib import Path

import openpyxl
import pptx


def main(folder: Path) -> None:
    for cells in (100_000, 1_000_000):
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in range(1, cells // 10 + 1):
            sheet.append([f"Item {row}", f"Town {row % 50}", "kept", row, row / 4, 3, 5, 8, 13, f"=D{row}*E{row}"])
        book.save(folder / f"{cells}.xlsx")
    for slides in (100, 1000):
        deck = pptx.Presentation()
        for number in range(slides):
            slide = deck.slides.add_slide(deck.slide_layouts[1])
            slide.shapes.title.text, slide.placeholders[1].text = f"Slide {number}", "One\nTwo\nThree"
        deck.save(str(folder / f"{slides}.pptx"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
