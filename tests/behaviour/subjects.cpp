#include "tests/behaviour/subjects.hpp"

#include "tests/behaviour/c_backend.hpp"

#ifdef DTC_WITH_PROXY
#include <deque>

#include "tests/adapters/proxy/served.hpp"
#endif

namespace dtc::test {
namespace {

#ifdef DTC_WITH_PROXY
/// It outlives the core that it is for, since no scene has so many at once.
const Served& new_server() {
  static std::deque<Served> servers;
  if (servers.size() == 8) servers.pop_front();
  return servers.emplace_back();
}

dtc_status connect_in_c(const dtc_settings* settings, dtc_core** core) {
  dtc_connection_settings connection;
  if (const dtc_status status = dtc_default_connection_settings(&connection, sizeof connection);
      status != DTC_OK)
    return status;
  connection.address = new_server().address().c_str();
  connection.deadline = 60;
  return dtc_connect(settings, &connection, core);
}

auto connect_in(proxy::Mode mode) {
  return [mode](const Settings& settings) { return proxy::connect(settings, new_server().client(mode)); };
}
#endif

}  // namespace

std::vector<Subject> subjects() {
  return {
      {"the C++ facade", create_core},
      {"the C API", [](const Settings& settings) { return core_through_c(settings, dtc_create); }},
#ifdef DTC_WITH_PROXY
      {"the proxy", connect_in(proxy::Mode::blocking), true},
      {"the proxy from C", [](const Settings& settings) { return core_through_c(settings, connect_in_c); },
       true},
      {"the pipelined proxy", connect_in(proxy::Mode::pipelined), true, true},
#endif
  };
}

}  // namespace dtc::test
