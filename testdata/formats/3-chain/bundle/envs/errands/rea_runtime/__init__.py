"""Support for a bundle's app module: writing its seed, serving its data, and telling when it is ready."""
