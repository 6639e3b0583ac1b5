class Scoreboard:
    def __init__(self, teams):
        self.scores = dict.fromkeys(teams, 0)
        self.streaks = dict.fromkeys(teams, 0)

    def correct(self, team):
        """Earns 10, plus 5 for each answer in the team's streak, and ends the other teams' streaks."""
        streak = self.streaks[team]
        self.scores[team] += 10 + 5 * streak
        for other in self.streaks:
            self.streaks[other] = 0
        self.streaks[team] = streak + 1

    def wrong(self, team):
        """Costs 15, though a score never goes below 0, and ends the team's streak."""
        self.scores[team] = max(0, self.scores[team] - 15)
        self.streaks[team] = 0

    def score(self, team):
        return self.scores[team]


board = Scoreboard(["Owls", "Foxes"])
board.correct("Owls")
board.wrong("Owls")
print(board.score("Owls"))
