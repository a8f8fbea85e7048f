"""Related concepts in the same context: section 3.3.2 of the MUCHMORE report."""

from pathlib import Path

from medsense.wsd.methods.method import Method

_ROWS_AT_A_TIME = 300_000  # names in windows; the joins over many more outgrow the memory


class Related(Method):
    folder = Path(__file__).parent
    reads_corpus = True

    def learn(self) -> None:
        self._prepare(subdomains="all_subdomains")

    def recall(self) -> None:
        self._prepare(subdomains="related_windows")

    def choose(self) -> str:
        if self.settings.window != "subdomain":
            self._vote("related_windows")
        return self.sql("choices")

    def _prepare(self, subdomains: str) -> None:
        self.steps("related_links")
        if self.settings.window == "subdomain":
            self._vote(subdomains)

    def _vote(self, windows: str) -> None:
        self.con.keep("related_windows", self.sql(windows), **self.parameters)
        [(rows,)] = self.con.rows("SELECT count(*) FROM related_windows")
        shares = 1 + rows // _ROWS_AT_A_TIME
        for share in range(shares):
            self.con.keep(
                "related_share", "FROM related_windows WHERE window_key % $shares = $n", shares=shares, n=share
            )
            self.steps("related_present", "related_asked")
            (self.con.add if share else self.con.keep)("related_votes", self.sql("related_votes"))
