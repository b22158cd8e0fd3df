/* JSON as people write it, read into nodes that know their place in the file. cJSON keeps no
 * positions, takes no comments and reads numbers through floating point. */
#ifndef ONCEMORE_CONTENT_TREE_H
#define ONCEMORE_CONTENT_TREE_H

#include <stdbool.h>

#include "common/content/arena.h"
#include "common/text/buffer.h"

typedef enum node_type {
    NODE_NULL,
    NODE_BOOL,
    NODE_NUMBER,
    NODE_STRING,
    NODE_LIST,
    NODE_OBJECT
} node_type;

/* A member whose value is null is left out of its object. A list keeps its nulls. */
typedef struct node {
    node_type type;
    int line, column; /* of a member: where its key starts */
    const char *key;
    const char *text; /* a string's UTF-8, or another plain value as it was written */
    struct node *first, *next;
    const struct origin *origin; /* set if it was merged with the nodes of other files */
} node;

typedef struct tree_limits {
    int depth;
    size_t values_left;
} tree_limits;

typedef struct tree {
    node *root;          /* NULL without a value; after a problem, what was complete before it */
    const char *problem; /* NULL if there was none */
    node problem_at;
} tree;

tree tree_read(span text, arena *arena, tree_limits *limits);

/* The member whose key compares equal as a name, or NULL. */
const node *node_member(const node *object, const char *key);

#endif
