#include "symbols/names.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

#define HAVE_DECL_BASENAME 1 /* or libiberty.h declares it again */
#include <libiberty/demangle.h>

static void cut_clone_suffix(char *symbol) {
    static const char *const suffixes[] = {".isra.",   ".part.",      ".constprop.",
                                           ".cold",    ".lto_priv.",  ".llvm.",
                                           ".__uniq.", ".localalias", ".specialized."};
    for (EACH(suffix, suffixes, COUNT_OF(suffixes))) {
        char *found = strstr(symbol, *suffix);
        if (found && found != symbol) {
            *found = '\0';
        }
    }
}

/* Template arguments can fill a screen, and compilers spell them in different ways. A bracket that
 * follows no name is kept, as in Rust's "<Grid as Clone>::clone". */
static void cut_template_arguments(buffer *name) {
    size_t kept = 0;
    int depth = 0;
    for (size_t i = 0; i < name->length; i++) {
        const char next = name->data[i];
        const char last = (char)(kept ? name->data[kept - 1] : ' ');
        const bool is_operator = kept >= 8 && text_starts(name->data + kept - 8, "operator");
        if (next == '<' &&
            (depth || ((isalnum((unsigned char)last) || strchr("_)]", last)) && !is_operator))) {
            depth++;
        } else if (!depth) {
            name->data[kept++] = next;
        } else if (next == '>' && name->data[i - 1] != '-') {
            depth--;
        }
    }
    buffer_cut(name, kept);
}

char *names_readable(const char *symbol) {
    AUTO_FREE char *whole = mem_slice(symbol, strcspn(symbol, "@"));
    cut_clone_suffix(whole);
    AUTO_FREE char *demangled = cplus_demangle(whole, DMGL_AUTO);
    AUTO(buffer) name = {0};
    text_substitute(&name, demangled ? demangled : whole,
                    (const char *[]){"(anonymous namespace)::", "", NULL});
    cut_template_arguments(&name);
    return text_clean(buffer_string(&name));
}
