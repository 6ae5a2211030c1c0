"""The keeper's view: several investigators and their foes, played on one screen."""
