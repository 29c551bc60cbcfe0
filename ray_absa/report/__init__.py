"""What customers say: totals of a scored dump, and the page that shows them."""
