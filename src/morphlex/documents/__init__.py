"""Documents and the columns behind them."""
