# One command's --help, with its hyphens escaped, as a section of the man page.
sub(/^Usage: /, "") { print ".SS " $0; next }
/^Each flag is also read/ { next }
/^$/ { gap = 1; next }

# "  --flag VALUE   help": a flag without a value has two spaces after it.
/^  \\-\\-/ {
    has_value = substr($0, length($1) + 4, 1) != " "
    print ".TP"
    print "\\fB" $1 "\\fR" (has_value ? " \\fI" $2 "\\fR" : "")
    $1 = ""
    if (has_value) $2 = ""
    gap = 0
}

{
    if (gap && started) print ".PP"
    gap = 0
    started = 1
    sub(/^ +/, "")
    print "\\&" $0
}
