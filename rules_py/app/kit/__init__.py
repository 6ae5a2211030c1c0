"""What the features share: forms, controls, working and charts."""
