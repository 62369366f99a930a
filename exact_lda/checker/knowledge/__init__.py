"""What a document could be printing: the quantities of its data, under each convention, ready to be compared."""
