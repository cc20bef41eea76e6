"""The rules of risky actions: their level, cards, permits and green lights."""
