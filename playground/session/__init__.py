"""What happens between a gesture and a frame: history, workers and playback."""
