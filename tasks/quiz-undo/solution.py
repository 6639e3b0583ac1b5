class Scoreboard:
    def __init__(self, teams):
        self.scores = dict.fromkeys(teams, 0)
        self.streaks = dict.fromkeys(teams, 0)
        self.past = []
        self.future = []

    def correct(self, team):
        """Earns 10, plus 5 for each answer in the team's streak, and ends the other teams' streaks."""
        self._remember()
        streak = self.streaks[team]
        self.scores[team] += 10 + 5 * streak
        for other in self.streaks:
            self.streaks[other] = 0
        self.streaks[team] = streak + 1

    def wrong(self, team):
        """Costs 15, though a score never goes below 0, and ends the team's streak."""
        self._remember()
        self.scores[team] = max(0, self.scores[team] - 15)
        self.streaks[team] = 0

    def score(self, team):
        return self.scores[team]

    def undo(self):
        return self._move(self.past, self.future)

    def redo(self):
        return self._move(self.future, self.past)

    def _remember(self):
        self.past.append((dict(self.scores), dict(self.streaks)))
        self.future.clear()

    def _move(self, source, target):
        if not source:
            return False
        target.append((self.scores, self.streaks))
        self.scores, self.streaks = source.pop()
        return True
