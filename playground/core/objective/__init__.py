"""What training minimizes: a loss for each point, and a penalty on the weights."""
