"""What `import playground` offers: `fit` and `show`."""
