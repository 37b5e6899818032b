/* A forbidden call fails with EPERM. Ending the process instead would lose a sanitizer's report. */
#include "grader/sandbox/layers.h"

#include "base/integers.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>

/* What the loader, the C library, cmocka and the sanitizers need. The filter goes on before the
 * program starts, so execve is among them; it makes no new process, and the filter stays. */
static const int lab_code_may[] = {
    SCMP_SYS(read),
    SCMP_SYS(pread64),
    SCMP_SYS(write),
    SCMP_SYS(writev),
    SCMP_SYS(lseek),
    SCMP_SYS(_llseek),
    SCMP_SYS(close),
    SCMP_SYS(fstat),
    SCMP_SYS(fstat64),
    SCMP_SYS(newfstatat),
    SCMP_SYS(fstatat64),
    SCMP_SYS(statx),
    SCMP_SYS(readlink),
    SCMP_SYS(readlinkat),
    SCMP_SYS(getcwd),
    SCMP_SYS(brk),
    SCMP_SYS(mmap),
    SCMP_SYS(mmap2),
    SCMP_SYS(mremap),
    SCMP_SYS(munmap),
    SCMP_SYS(mprotect),
    SCMP_SYS(madvise),
    SCMP_SYS(rt_sigaction),
    SCMP_SYS(rt_sigprocmask),
    SCMP_SYS(rt_sigreturn),
    SCMP_SYS(sigreturn),
    SCMP_SYS(sigaltstack),
    SCMP_SYS(restart_syscall),
    SCMP_SYS(futex),
    SCMP_SYS(set_tid_address),
    SCMP_SYS(set_robust_list),
    SCMP_SYS(rseq),
    SCMP_SYS(arch_prctl),
    SCMP_SYS(set_thread_area),
    SCMP_SYS(getpid),
    SCMP_SYS(gettid),
    SCMP_SYS(getrlimit),
    SCMP_SYS(ugetrlimit),
    SCMP_SYS(getrandom),
    SCMP_SYS(sysinfo),
    SCMP_SYS(uname),
    SCMP_SYS(clock_gettime),
    SCMP_SYS(sched_getaffinity),
    SCMP_SYS(execve),
    SCMP_SYS(exit),
    SCMP_SYS(exit_group),
};

/* A tool is our own program, so it may do anything but reach out. */
static const int tools_may_not[] = {
    SCMP_SYS(socket),           SCMP_SYS(io_uring_setup),    SCMP_SYS(ptrace),
    SCMP_SYS(process_vm_readv), SCMP_SYS(process_vm_writev), SCMP_SYS(kill),
    SCMP_SYS(pidfd_open),
};

/* Given no filter, a kernel that has them complains of the address. */
bool sandbox_can_restrict_calls(void) {
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, NULL, 0, 0) != 0 && errno == EFAULT;
}

static int add_each(scmp_filter_ctx filter, uint32_t action, const int *calls, size_t count) {
    int error = 0;
    for (size_t i = 0; error == 0 && i < count; i++) {
        error = seccomp_rule_add(filter, action, calls[i], 0);
    }
    return error;
}

/* It may open a file only to read it, and signal or limit only itself. */
static int add_conditions(scmp_filter_ctx filter) {
    const scmp_datum_t writing = O_WRONLY | O_RDWR | O_CREAT | O_TRUNC;
    const struct {
        int call;
        struct scmp_arg_cmp condition;
    } rules[] = {
        {SCMP_SYS(open), {1, SCMP_CMP_MASKED_EQ, writing, 0}},
        {SCMP_SYS(openat), {2, SCMP_CMP_MASKED_EQ, writing, 0}},
        {SCMP_SYS(tgkill), {0, SCMP_CMP_EQ, (scmp_datum_t)getpid(), 0}},
        {SCMP_SYS(prlimit64), {0, SCMP_CMP_EQ, 0, 0}},
    };
    int error = 0;
    for (size_t i = 0; error == 0 && i < COUNT_OF(rules); i++) {
        error =
            seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, rules[i].call, 1, &rules[i].condition);
    }
    return error;
}

bool sandbox_restrict_calls(const Sandbox *sandbox) {
    const bool is_tool = sandbox->kind == SANDBOX_TOOL;
    scmp_filter_ctx filter = seccomp_init(is_tool ? SCMP_ACT_ALLOW : SCMP_ACT_ERRNO(EPERM));
    if (filter == NULL) {
        return false;
    }
    int error =
        is_tool ? add_each(filter, SCMP_ACT_ERRNO(EPERM), tools_may_not, COUNT_OF(tools_may_not))
                : add_each(filter, SCMP_ACT_ALLOW, lab_code_may, COUNT_OF(lab_code_may));
    error = error == 0 && !is_tool ? add_conditions(filter) : error;
    error = error == 0 ? seccomp_load(filter) : error;
    seccomp_release(filter);
    errno = -error;
    return error == 0;
}
