#include "os/files.h"

#include "base/path.h"
#include "support/shell.h"

SCRATCH_SUITE(files);

static staged_file stage_new_text(const char *path) {
    staged_file file;
    errmsg error;
    cr_assert(staged_open(&file, path, &error) && files_write(file.fd, path, "new", 3, &error),
              "%s", error.text);
    return file;
}

Test(files, a_staged_file_appears_only_on_commit) {
    errmsg error;
    staged_file file = stage_new_text("a");
    cr_expect_not(path_exists("a"));
    cr_assert(staged_commit(&file, false, &error));
    cr_expect_str_eq(read_file("a"), "new");
    cr_expect_str_eq(shell("ls -A").out, "a\n");
}

Test(files, discarding_leaves_the_old_file_and_nothing_else) {
    write_file("a", "old");
    staged_file file = stage_new_text("a");
    staged_discard(&file);
    cr_expect_str_eq(read_file("a"), "old");
    cr_expect_str_eq(shell("ls -A").out, "a\n");
}

Test(files, replacing_keeps_links_and_permissions) {
    expect_exit(shell("echo longer than new > a && chmod 640 a && ln -s a link"), 0);
    errmsg error;
    cr_assert(files_replace("link", "new", 3, &error));
    cr_expect_str_eq(read_file("a"), "new");
    cr_expect_str_eq(shell("stat -c %%a a; readlink link; ls -A").out, "640\na\na\nlink\n");
}

Test(files, a_pipe_is_written_and_not_replaced) {
    expect_exit(shell("mkfifo pipe"), 0);
    const shell_job reading = shell_start("cat pipe");
    errmsg error;
    cr_assert(files_replace("pipe", "new", 3, &error));
    cr_expect_str_eq(shell_finish(reading).out, "new");
    expect_exit(shell("test -p pipe"), 0);
}

Test(files, failures_name_the_path) {
    errmsg error;
    cr_assert_not(files_replace("absent/a", "", 0, &error));
    expect_text(error.text, "absent/a");
    write_file("plain", "x");
    cr_assert_not(files_make_folder("plain/sub", &error));
    expect_text(error.text, "plain");
}

Test(files, removing_a_tree_follows_no_link) {
    write_file("keep/a", "x");
    write_file("tree/deep/er/b", "x");
    expect_exit(shell("ln -s ../keep tree/link && chmod 0 tree/deep"), 0);
    files_remove_tree("tree");
    cr_expect_not(path_is_folder("tree"));
    cr_expect(path_exists("keep/a"));
}
