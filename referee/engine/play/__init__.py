"""What a step works with: the table, its dice and questions, holds and the sequence of play."""
