"""One module for each step of the argument. A step asks the model for every value, and only chooses how to show it."""
