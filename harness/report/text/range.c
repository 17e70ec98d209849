#include "report/text/range.h"

#include "report/range_table.h"

void text_range(const result_set *result, const terminal *to) {
    AUTO(range_sections) sections = range_sections_of(result, true);
    for (EACH(section, sections.items, sections.count)) {
        buffer_char(to->out, '\n');
        terminal_wrap(to, 0, 2, TINT_BOLD, section->title);
        terminal_table(to, &section->table);
        for (EACH(row, section->table.rows, section->table.row_count)) {
            terminal_note(to, row);
        }
    }
    buffer legend = {0};
    words_range_legend(&legend, result);
    terminal_paragraph(to, 0, TINT_DIM, &legend);
}
