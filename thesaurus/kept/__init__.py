"""A vocabulary that someone keeps: their statements, what is added, and what is proposed."""
