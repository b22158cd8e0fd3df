#include "common/text/alloc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static void *checked(void *block)
{
    if (!block) {
        fputs("oncemore: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *alloc_zeroed(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *alloc_resize(void *block, size_t size)
{
    return checked(realloc(block, size ? size : 1));
}

void *alloc_pages(size_t size)
{
    void *block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return checked(block == MAP_FAILED ? NULL : block);
}

void free_pages(void *block, size_t size)
{
    munmap(block, size);
}

char *alloc_copy(const void *bytes, size_t length)
{
    char *copy = alloc_resize(NULL, length + 1);
    if (length)
        memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}
