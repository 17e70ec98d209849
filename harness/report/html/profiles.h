/* The parts of the page that show where the time goes. */
#pragma once

#include "report/html/page.h"

extern const char flame_style[]; /* flame.css */

/* The body of the section on the entries that have a profile. */
void html_profiles(buffer *out, const html_page *page);

/* The part of a card that explains one verdict, if there is anything to say. */
void html_changes(buffer *out, const result_comparison *one);
