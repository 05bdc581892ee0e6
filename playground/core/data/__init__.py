"""Tables, their targets and features, and the arrays that are trained on."""
