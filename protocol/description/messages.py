"""What a server sends besides the `ok` of a request."""
from .codes import BYES, CHAT_MAX_CHARACTERS
from .creatures import ERROR_CODE, MAYBE_SEAT
from .language import (COUNT, FLAG, REPLY_ID, TEXT, Anything, Field, ListOf, Record, Text, Words, field,
                       optional, tag)
from .state import STATE

CHAT = [
    field("seat", MAYBE_SEAT, "The speaker's seat, or -1 for a spectator."),
    field("line", COUNT, "Grows with each line of the room, also across restarts. It may skip numbers."),
    field("name", TEXT, "The speaker's name."),
    field("text", Text(1, CHAT_MAX_CHARACTERS), "What they said."),
]

NEWS = [
    field("kind", Words(["joined", "left", "removed", "host", "reseated", "timeout", "covered", "commanded",
                         "released", "reclaimed", "vote", "public", "private", "restarted"], "NewsKind"),
          "What happened. With `timeout` the bot played one turn, and with `covered` it plays for "
          "someone who is away. With `reclaimed`, a seat lost gear that belonged to a hero who went."),
    field("line", COUNT, "Its place among the room's chat and news, from the same counter as chat's."),
    field("seat", MAYBE_SEAT, "The seat that it concerns, or -1."),
    field("name", TEXT, "The name of whom it concerns."),
    field("text", TEXT, "A finished sentence that tells it."),
]


def message(type: str, doc: str, *fields: Field) -> Record:
    return Record(f"{type.title().replace('.', '')}Message", doc, [tag("type", type), *fields])


MESSAGES = [
    message("error", "A request was refused, and changed nothing.",
            REPLY_ID,
            field("code", ERROR_CODE, "The cause, for a program to act on."),
            field("message", TEXT, "The cause in English, which may change."),
            optional("address", TEXT, "With `moved`, the node that has the room.")),
    message("state", "The whole state of the room, after a change or an arrival.",
            field("seq", COUNT, "Grows with every broadcast. It may skip numbers, but never goes back."),
            field("state", STATE, "The state.")),
    message("patch", "Stands for a `state`, for a client that asked for [patches](protocol.md#patches).",
            field("seq", COUNT, "The `seq` of the state that it leads to."),
            field("base", COUNT, "The `seq` of the state that it applies to."),
            field("patch", ListOf(Record("PatchOperation", "One step of a JSON Patch.", [
                field("op", Words(["add", "remove", "replace"]), "What to do."),
                field("path", TEXT, "Where, as a JSON Pointer into the state."),
                optional("value", Anything(), "The new value."),
            ])), "The changes.")),
    message("chat", "A line of chat. It skips those who are far behind in reading.", *CHAT),
    message("news", "Something happened in the room. It comes ahead of the state that shows it, to a "
            "client that asked for news in `hello`.", *NEWS),
    message("notice", "An announcement by the operator, to every client. For an hour it is also sent to "
            "each new connection.",
            field("text", TEXT, "The announcement."),
            field("time", COUNT, "When it was made, in Unix milliseconds.")),
    message("bye", "The server's last message on a connection.",
            field("reason", Words([bye.reason for bye in BYES], "ByeReason"), "Why it hangs up.")),
    message("watch.pack", "Under `serve --watch`, tells the host how the last reload went.",
            field("loaded", FLAG, "False if the pack had errors, so that the old one stays."),
            field("problems", ListOf(Record("PackProblem", "A mistake in a pack.", [
                field("level", Words(["error", "warning"]), "How grave it is."),
                field("file", TEXT, "The file that has it."),
                field("line", COUNT, "Its line, or 0 if that is unknown."),
                field("text", TEXT, "The whole line that `oncemore check` prints."),
            ]), 50), "They replace those of the previous message.")),
    message("watch.script", "Under `serve --watch`, tells the host what a script printed or why it failed. "
            "At most 50 come with one broadcast.",
            field("kind", Words(["print", "failure"]), "Which of the two it is."),
            field("script", TEXT, "The script's file."),
            field("line", COUNT, "Its line, or 0 if that is unknown."),
            field("text", TEXT, "The output or the error."),
            field("stack", ListOf(TEXT), "A failure's calls as `FILE:LINE in FUNCTION`, innermost first.")),
]
