"""Makes the attitude model: sentiment, writer emotion and the attitude to marked spans."""
