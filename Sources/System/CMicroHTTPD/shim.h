#include <microhttpd.h>
#include <netinet/in.h>

// Swift cannot call variadic C functions.
static inline struct MHD_Daemon *coldpair_http_start(
    uint16_t port, unsigned connection_limit, unsigned idle_seconds, size_t stack_bytes,
    MHD_AccessHandlerCallback on_request, MHD_RequestCompletedCallback on_completion, void *server) {
    struct sockaddr_in loopback = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    return MHD_start_daemon(
        MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL, port, NULL, NULL,
        on_request, server,
        MHD_OPTION_SOCK_ADDR, &loopback,
        MHD_OPTION_CONNECTION_LIMIT, connection_limit,
        MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds,
        MHD_OPTION_THREAD_STACK_SIZE, stack_bytes,
        MHD_OPTION_NOTIFY_COMPLETED, on_completion, server,
        MHD_OPTION_END);
}
static inline uint16_t coldpair_http_port(struct MHD_Daemon *daemon) {
    const union MHD_DaemonInfo *info = MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT);
    return info ? info->port : 0;
}
static inline uint16_t coldpair_http_local_port(struct MHD_Connection *connection) {
    const union MHD_ConnectionInfo *info = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_DAEMON);
    return info ? coldpair_http_port(info->daemon) : 0;
}
static inline int coldpair_http_socket(struct MHD_Connection *connection) {
    const union MHD_ConnectionInfo *info = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD);
    return info ? info->connect_fd : -1;
}
