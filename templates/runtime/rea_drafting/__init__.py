"""What only rea does with goals, and no verifier: learning from the takes, proposing, auditing and explaining."""
