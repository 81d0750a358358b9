"""What an app's module stands on: laying its seed, serving its data, and telling when it is ready."""
