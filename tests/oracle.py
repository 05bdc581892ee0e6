from sklearn.linear_model import LogisticRegression


def logistic_regression(C, **options):
    """Python 3.11 gets scikit-learn 1.9. From 1.10 on it takes alpha = 1/C in place of C."""
    if "alpha" in LogisticRegression().get_params():
        return LogisticRegression(alpha=1 / C, **options)
    return LogisticRegression(C=C, **options)
