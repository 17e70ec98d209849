/* Where the files of a strategy's old version lie: in a baseline, or in a checkout of a commit. */
#pragma once

#include "config/plan.h"

/* In a baseline, each strategy's files lie in kept/HASH/. They are named by their content, so that
 * writing a new baseline changes no file of the old one. HASH is the start of the SHA-256 of the
 * files' own hashes in hexadecimal: the plugin's and then those of its libraries by name, or those
 * of a command in its order. That is part of the baseline format. */
#define KEPT_FOLDER "kept/"
enum { KEPT_HASH_LENGTH = 16 };

typedef struct checkout {
    const char *folder;
    const char *working_tree;  /* the top of the user's, for which the checkout stands in */
    const char *config_folder; /* in the working tree */
} checkout;

/* The same place in the checkout, or NULL for a path outside the working tree. */
char *checkout_counterpart(const checkout *self, const char *path);

/* Where a path of the config leads in the checkout. A link, such as a build folder that lies
 * elsewhere, is followed only if the path leaves the working tree without it. */
NEVER_NULL char *checkout_path(const checkout *self, const char *path);

/* Whether this place in the text follows a separator, or a flag such as -I or -isystem. */
bool checkout_may_start_path(const char *text, const char *at);

/* Whether a variable says where to write, or where the shell is, and not where the code lies. */
bool checkout_leaves_variable(const char *name);

/* Whether a variable is a list of folders that gcc and clang search. */
bool checkout_is_compilers_path(const char *name);

/* The text with each absolute path in it led to the checkout, if that has such a file or folder. A
 * path may be the whole text or a part, as in --bin=PATH or a list with colons. */
NEVER_NULL char *checkout_lead_paths(const checkout *self, const char *text);

/* Leads the paths in a section's options to the checkout, and gives the section an environment in
 * which ours, such as PATH and PYTHONPATH, lead there too. `library_folders` may be NULL; they are
 * searched first. */
void checkout_lead_settings(const checkout *self, section *part, const strings *library_folders);
