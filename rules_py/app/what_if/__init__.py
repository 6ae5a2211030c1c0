"""What if: a rule's answer as its inputs vary, the inputs that reach a goal, and two answers side by side."""
