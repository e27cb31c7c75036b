"""The mathematics, one method a file. Samples are rows."""
