"""The protocol, declared once. Run protocol/generate after any change here.

Start at requests.py. state.py has the room's state, messages.py all else that a server sends,
codes.py the errors and limits, and language.py the words in which all of them are written.
"""
