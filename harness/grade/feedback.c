#include "grade/feedback.h"

#include "base/path.h"
#include "base/text.h"
#include "grade/pages.h"
#include "os/files.h"

#include <string.h>
#include <unistd.h>

enum { LINES_AROUND = 5, EXCERPT_WIDTH = 72 };

bool feedback_clear(const grading *self, const student *who, errmsg *error) {
    AUTO_FREE char *result = grading_result_path(self, who);
    AUTO_FREE char *folder = grading_feedback_path(self, who);
    unlink(result);
    files_remove_tree(folder);
    return files_make_folder(folder, error);
}

static bool keep_start(const char *folder, const char *name, const mapped_file *file, size_t most,
                       errmsg *error) {
    AUTO_FREE char *path = path_join(folder, name);
    AUTO(buffer) text = {0};
    buffer_add(&text, file->bytes, LESSER(file->size, most));
    if (file->size > most) {
        buffer_text(&text, "\n[sbench cut this copy here; the whole had ");
        text_add_count(&text, file->size);
        buffer_text(&text, " bytes]\n");
    }
    return files_make_folder(folder, error) && files_put(path, &text, 0666, error);
}

static bool keep_excerpt(const char *folder, const mapped_file *output, uint64_t line,
                         errmsg *error) {
    AUTO(buffer) text = {0};
    size_t at = 0;
    for (uint64_t number = 1; at < output->size && number <= line + LINES_AROUND; number++) {
        const char *start = output->bytes + at;
        const char *end = memchr(start, '\n', output->size - at);
        const size_t length = end ? (size_t)(end - start) : output->size - at;
        if (number + LINES_AROUND >= line) {
            buffer_format(&text, "%c %7ju | %.*s%s\n", number == line ? '>' : ' ',
                          (uintmax_t)number, (int)LESSER(length, EXCERPT_WIDTH), start,
                          length > EXCERPT_WIDTH ? "..." : "");
        }
        at += length + 1;
    }
    AUTO_FREE char *path = path_join(folder, FEEDBACK_EXCERPT);
    return !text.length || files_put(path, &text, 0666, error);
}

bool feedback_keep(const grading *self, const student *who, const grade_check *check,
                   const exercise_files *files, uint64_t line, errmsg *error) {
    AUTO_FREE char *own = grading_feedback_path(self, who);
    AUTO_FREE char *folder = path_join(own, check->name);
    AUTO(mapped_file) printed = files_map(files->printed);
    AUTO(mapped_file) output = files_map(check->kind == CHECK_BAD_ARGUMENTS ? -1 : files->output);
    return (!printed.size ||
            keep_start(folder, FEEDBACK_PRINTED, &printed, FEEDBACK_MOST_PRINTED, error)) &&
           (!output.size ||
            (keep_start(folder, EXERCISE_OUTPUT, &output, FEEDBACK_MOST_OUTPUT, error) &&
             (!line || keep_excerpt(folder, &output, line, error))));
}

/* All students share one file of puzzles on the disk, unless its file system has no hard links. */
static bool add_puzzles(const grading *self, const char *folder, errmsg *error) {
    AUTO_FREE char *input = grading_input_path(self);
    AUTO_FREE char *path = path_join(folder, EXERCISE_INPUT);
    unlink(path);
    if (link(input, path) == 0) {
        return true;
    }
    int fd = path_open(input, error);
    AUTO(mapped_file) puzzles = files_map(fd);
    const bool ok =
        fd >= 0 && keep_start(folder, EXERCISE_INPUT, &puzzles, FEEDBACK_MOST_OUTPUT, error);
    files_close(&fd);
    return ok;
}

bool feedback_finish(const grading *self, const student *who, const result_set *result,
                     errmsg *error) {
    AUTO_FREE char *folder = grading_feedback_path(self, who);
    AUTO_FREE char *path = path_join(folder, GRADING_PAGE);
    student graded = *who;
    graded.result = *result;
    AUTO(buffer) page = {0};
    pages_write_student(self, &graded, &page);
    return files_make_folder(folder, error) && add_puzzles(self, folder, error) &&
           files_put(path, &page, 0666, error);
}
