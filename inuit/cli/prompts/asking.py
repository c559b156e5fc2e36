"""A prompt with line editing, history and completion."""

import re
from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document


class Asker(Completer):
    """Asks for lines. `suggest` gives the words that may follow what has been typed."""

    def __init__(self, suggest: Callable[[str], Sequence[str]]) -> None:
        self._suggest = suggest
        # The history stays in memory: a file of it would keep names that were erased elsewhere.
        self._session: PromptSession[str] = PromptSession(
            completer=self, complete_while_typing=False, reserve_space_for_menu=3
        )

    def ask(self, question: str, draft: str = "") -> str | None:
        """The next line, starting from `draft`; None after Ctrl-C or Ctrl-D."""
        try:
            return self._session.prompt(question, default=draft)
        except (KeyboardInterrupt, EOFError):
            return None

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        """The suggestions that begin like the word under the cursor."""
        typed = document.text_before_cursor
        begun = re.split(r"[\s,;]", typed)[-1]
        for word in self._suggest(typed.removesuffix(begun)):
            if word.lower().startswith(begun.lower()):
                yield Completion(word, -len(begun))
