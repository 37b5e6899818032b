#include "grader/host/host_kind.h"

#include "grader/host/inprocess_host.h"
#include "grader/host/process_host.h"

HostKind host_kind(bool in_process) {
    return in_process ? (HostKind){inprocess_host_open, inprocess_host_close}
                      : (HostKind){process_host_open, process_host_close};
}
