#include "base/memory.h"

#include <criterion/criterion.h>

typedef struct probe {
    int *times_freed;
} probe;

static void probe_free(probe *self) {
    ++*self->times_freed;
}

Test(memory, an_automatic_variable_is_freed_on_every_way_out_of_its_block) {
    int times_freed = 0;
    for (int i = 0;; i++) {
        AUTO(probe) local = {&times_freed};
        cr_expect_eq(*local.times_freed, i);
        if (i == 2) {
            break;
        }
    }
    cr_expect_eq(times_freed, 3);
}

Test(memory, each_visits_the_elements_in_order_and_takes_an_array_that_was_never_grown) {
    AUTO_FREE int *digits = NULL;
    size_t count = 0;
    for (EACH(digit, digits, count)) {
        cr_assert_fail("an empty array has no element");
    }
    *APPEND(digits, count) = 4;
    *APPEND(digits, count) = 2;
    int number = 0;
    for (EACH(digit, digits, count)) {
        number = 10 * number + *digit;
    }
    cr_expect_eq(number, 42);
}

Test(memory, find_gives_the_first_element_that_meets_the_condition_or_null) {
    const int numbers[] = {3, 8, 6};
    cr_expect_eq(FIND(number, numbers, COUNT_OF(numbers), *number % 2 == 0), &numbers[1]);
    cr_expect_null(FIND(number, numbers, 2, *number == 6));
}

Test(memory, sum_adds_up_a_term_or_counts_a_condition) {
    const size_t numbers[] = {3, 8, 6};
    cr_expect_eq(SUM(number, numbers, COUNT_OF(numbers), *number), 17);
    cr_expect_eq(SUM(number, numbers, COUNT_OF(numbers), *number > 5), 2);
}
