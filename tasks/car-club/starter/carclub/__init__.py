"""Monthly billing for a car club. Amounts are in cents, and times are local."""
