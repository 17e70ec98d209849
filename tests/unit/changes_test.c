/* Which functions a verdict names, from samples that are made up. */
#include "profile/changes.h"

#include "base/text.h"
#include "support/shell.h"

SCRATCH_SUITE(changes);

/* Each line of `stacks` is a count of samples and a function, then its caller if it has one. A name
 * such as "inner/outer" is an inlined function. */
static profile *made_up(const char *stacks, bool has_lines) {
    profile *self = scratch_keep(mem_alloc(1, sizeof *self), free);
    sample_log *log = scratch_keep(mem_alloc(1, sizeof *log), free);
    *self = (profile){.log = log, .has_lines = has_lines};
    self->sites = scratch_keep(mem_alloc(40, sizeof *self->sites), free);
    self->site_of = scratch_keep(mem_alloc(40, sizeof *self->site_of), free);
    log->samples = scratch_keep(mem_alloc(20, sizeof *log->samples), free);
    AUTO(strings) lines = text_split(stacks, "\n");
    for (EACH(line, lines.items, lines.count)) {
        AUTO(strings) words = text_split(*line, " ");
        const double count = strtod(words.items[0], NULL);
        log->samples[log->sample_count++] =
            (logged_sample){self->site_count, {(uint16_t)(words.count - 1), true, 1}};
        for (size_t i = 1; i < words.count; i++) {
            AUTO(strings) names = text_split(words.items[i], "/");
            site *where = &self->sites[self->site_count];
            where->frames = scratch_keep(mem_alloc(names.count, sizeof *where->frames), free);
            for (EACH(name, names.items, names.count)) {
                where->symbol = scratch_text("%s", *name);
                where->frames[where->frame_count++].function = where->symbol;
            }
            where->weight = where->squares = i == 1 ? count : 0;
            self->site_of[self->site_count] = (uint32_t)self->site_count;
            self->site_count++;
        }
        self->weight += count;
    }
    return self;
}

/* A sample stands for 1 ns. Gives "name old new (note); ..." and then the comparison's note. */
static const char *explain(const profile *old, const profile *newer) {
    const timed_profile versions[] = {{old, old->weight, 0}, {newer, newer->weight, 0}};
    const double ratio = newer->weight / old->weight;
    AUTO(result_comparison) found = {.ratio = {ratio, 0.99 * ratio, 1.01 * ratio}};
    AUTO(buffer) note = {0};
    AUTO(buffer) text = {0};
    changes_explain(versions, &found, &note);
    for (EACH(one, found.functions, found.function_count)) {
        buffer_join(&text, "; ", one->name);
        buffer_format(&text, " %.0f %.0f", one->old_ns, one->new_ns);
        if (one->note) {
            buffer_format(&text, " (%s)", one->note);
        }
    }
    return scratch_text("%s%s%s", buffer_string(&text), note.length ? ". " : "",
                        buffer_string(&note));
}

static const char *between(const char *old, const char *newer) {
    return explain(made_up(old, true), made_up(newer, true));
}

Test(changes, the_largest_comes_first_and_noise_is_not_named) {
    cr_expect_str_eq(
        between("4000 a\n3000 b\n2000 c\n1000 d\n3000 e", "4100 a\n3500 b\n3500 c\n300 d\n2900 e"),
        "c 2000 3500; d 1000 300; b 3000 3500");
}

Test(changes, few_samples_name_nothing) {
    expect_text(between("40 a\n60 b", "45 a\n62 b"), ". In each function, the change is small");
}

Test(changes, a_rest_within_the_noise_goes_partly_to_the_named_function) {
    cr_expect_str_eq(between("2000 a\n2000 b", "2120 a\n2080 b"), "a 1982 2139");
}

Test(changes, a_lone_function_needs_few_samples) {
    cr_expect_str_eq(between("100 a", "110 a"), "a 100 110");
}

Test(changes, a_renamed_function_is_no_change) {
    cr_expect_str_eq(between("3000 scan solve\n2000 leaf scan solve\n1000 place solve",
                             "3000 find solve\n2000 twig find solve\n1500 place solve"),
                     "place 1000 1500");
    cr_expect_str_eq(
        between("3000 scan solve\n1000 place solve", "4000 find solve\n1000 place solve"),
        "find 3000 4000 (in place of scan)");
}

Test(changes, an_added_function_is_named) {
    cr_expect_str_eq(between("5000 solve", "5000 solve\n500 check solve"), "check 0 500");
}

Test(changes, a_function_inlined_on_one_side_is_the_same_function) {
    cr_expect_str_eq(between("3000 solve\n2000 place/solve", "3000 solve\n2600 place solve"),
                     "place 2000 2600");
}

Test(changes, without_debug_information_it_counts_with_its_caller) {
    expect_text(
        explain(made_up("5000 solve", false), made_up("3000 solve\n2600 place solve", false)),
        "solve 5000 5600 (with the new place). Both versions have no debug information");
}

Test(changes, if_one_side_lacks_debug_information_neither_uses_it) {
    expect_text(explain(made_up("5000 solve\n1000 fill solve", false),
                        made_up("3000 solve\n2000 place/solve\n1500 fill solve", true)),
                "fill 1000 1500. The old version has no debug information");
}

Test(changes, small_changes_in_inlined_functions_add_up_in_their_caller) {
    expect_text(between("500 a/f\n500 b/f\n500 c/f\n500 d/f\n8000 g",
                        "600 a/f\n600 b/f\n600 c/f\n600 d/f\n8000 g"),
                "f 2000 2400. Inlined functions count with their callers");
}

Test(changes, time_in_a_library_names_its_caller) {
    cr_expect_str_eq(
        between("5000 solve\n100 [libc.so.6] solve", "5000 solve\n900 [libc.so.6] solve"),
        "[libc.so.6] 100 900 (called from solve)");
}
