"""Walk-through questions, scenes, practice and progress."""
