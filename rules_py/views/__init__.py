"""Results and forms as HTML, text and widgets."""
