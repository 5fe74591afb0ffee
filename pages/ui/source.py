"""The table that a page works on, and where it came from."""

from dataclasses import dataclass, fields

import streamlit as st

from pages.ui.state import Scope
from pages.ui.uploads import Upload
from regression.analysis.samples import Sample
from regression.tables import Reading, Table


@dataclass(frozen=True)
class Source:
    key: str | None  # the sample's name; None for an upload
    sample: Sample
    upload: Upload | None

    @property
    def title(self) -> str:
        return self.upload.name if self.upload else self.sample.title

    @property
    def overrides(self) -> Reading:
        names = [field.name for field in fields(Reading)] if self.upload else []
        return Reading(**{name: st.session_state.get(self.override_key(name)) for name in names})

    @property
    def version(self) -> object:
        """Differs whenever the table's values may."""
        return self.upload and (self.upload.id, self.overrides)

    def override_key(self, name: str) -> str:
        return f"{name}_of_{self.upload.id if self.upload else self.key}"

    @property
    def table(self) -> Table:
        return self.upload.read(self.overrides) if self.upload else self.sample.table

    def scope(self, *about: object) -> Scope:
        """For settings that depend on this table's columns, and on whatever else is given."""
        identity = self.table.names if self.upload else self.key  # a corrected file keeps them
        return Scope((identity, about), private=self.upload is not None)
