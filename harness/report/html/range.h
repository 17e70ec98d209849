/* The sections of the page for `history` and `bisect`. Each is empty for other commands. */
#pragma once

#include "report/html/page.h"

void html_history(buffer *out, const html_page *page);
void html_bisection(buffer *out, const html_page *page);
