#include "report/html/profiles.h"

#include "report/html/flame.h"
#include "report/html/markup.h"
#include "report/profile_table.h"

enum { MOST_ROWS = 20 };

void html_profiles(buffer *out, const html_page *page) {
    size_t shown = 0;
    for (EACH(entry, page->result->entries, page->result->entry_count)) {
        if (!entry->function_count) {
            continue;
        }
        buffer text = {0};
        html_start_card(out, shown++ == 0, NULL);
        words_profile_title(&text, entry);
        html_take(out, "h3", &text);
        words_profile_summary(&text, entry);
        html_take(out, "span class=\"dim\"", &text);
        buffer_text(out, "</summary>");
        html_flame(out, entry);
        buffer_text(out, "<div class=\"profile\">");
        table rows = profile_function_table(entry, MOST_ROWS);
        html_table(out, &rows);
        rows = profile_line_table(entry, MOST_ROWS);
        html_table(out, &rows);
        buffer_text(out, "</div></details>");
    }
}

void html_changes(buffer *out, const result_comparison *one) {
    if (comparison_is_explained(one)) {
        buffer title = {0};
        words_changes_title(&title, one);
        html_take(out, "h4", &title);
        table rows = profile_change_table(one, MOST_ROWS);
        buffer_text(out, "<div class=\"changes\">");
        html_table(out, &rows);
        buffer_text(out, "</div>");
        html_element(out, "p class=\"about\"", one->profile_note);
        html_differential_flame(out, one);
    }
}
