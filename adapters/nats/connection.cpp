#include "adapters/nats/connection.hpp"

#include <algorithm>

#include "services/base/text.hpp"

namespace dtc::nats {
namespace {

/// Host and port, without the scheme or the credentials that a URL may hold.
std::string_view place_of(std::string_view url) {
  if (const auto at = url.rfind('@'); at != url.npos) return url.substr(at + 1);
  if (const auto scheme = url.find("://"); scheme != url.npos) return url.substr(scheme + 3);
  return url;
}

bool sound_url(std::string_view url) {
  const std::string_view place = place_of(url);
  // The client would take a missing host for this machine.
  if (place.empty() || place[0] == ':') return false;
  const auto colon = place.rfind(':');
  const bool has_port = colon != place.npos && !place.ends_with(']');
  if (has_port && place.find_first_not_of("0123456789/", colon + 1) != place.npos) return false;
  return std::ranges::none_of(url, [](unsigned char c) { return c <= ' '; });
}

/// The client writes these into JSON without escaping them.
bool sound_secret(std::string_view text) {
  return std::ranges::none_of(text, [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; });
}

natsStatus secure(natsOptions* client, const LinkSettings& options) {
  const Security& security = options.security;
  natsStatus status = NATS_OK;
  const auto set = [&](bool wanted, auto setter, auto... values) {
    if (wanted && status == NATS_OK) status = setter(client, values...);
  };
  const bool has_certificate = !security.certificate_file.empty() || !security.key_file.empty();
  const bool has_tls_url =
      std::ranges::any_of(options.servers, [](const std::string& url) { return url.starts_with("tls://"); });
  set(!security.user.empty(), natsOptions_SetUserInfo, security.user.c_str(), security.password.c_str());
  set(!security.token.empty(), natsOptions_SetToken, security.token.c_str());
  set(!security.credentials_file.empty(), natsOptions_SetUserCredentialsFromFiles,
      security.credentials_file.c_str(), nullptr);
  set(security.tls || has_tls_url || has_certificate || !security.ca_file.empty(), natsOptions_SetSecure,
      true);
  set(!security.ca_file.empty(), natsOptions_LoadCATrustedCertificates, security.ca_file.c_str());
  set(has_certificate, natsOptions_LoadCertificatesChain, security.certificate_file.c_str(),
      security.key_file.c_str());
  return status;
}

natsStatus configure(natsOptions* client, const LinkSettings& options) {
  std::vector<const char*> servers;
  for (const std::string& url : options.servers) servers.push_back(url.c_str());
  for (const natsStatus status : {
           natsOptions_SetServers(client, servers.data(), static_cast<int>(servers.size())),
           natsOptions_SetNoRandomize(client, true), natsOptions_SetName(client, "dtc"),
           natsOptions_SetNoEcho(client, true), natsOptions_SetTimeout(client, patience),
           natsOptions_SetWriteDeadline(client, patience),
           natsOptions_SetPingInterval(client, patience),  // Finds a server that went without a word.
           natsOptions_SetMaxReconnect(client, -1), natsOptions_SetReconnectWait(client, 200),
           natsOptions_SetFailRequestsOnDisconnect(client, true),
           natsOptions_UseGlobalMessageDelivery(client, true),  // Or each zone would take a thread.
       }) {
    if (status != NATS_OK) return status;
  }
  return secure(client, options);
}

}  // namespace

Error failure(std::string_view what, natsStatus status) {
  natsStatus last = NATS_OK;
  const char* const detail = nats_GetLastError(&last);
  std::string_view cause = last == status && detail != nullptr ? detail : natsStatus_GetText(status);
  // The client begins with its own file and line, in brackets.
  if (const auto end = cause.find("): "); cause.starts_with('(') && end != cause.npos)
    cause.remove_prefix(end + 3);
  return fail(ErrorCode::command_failed, {"cannot ", what, ": ", cause});
}

Status validate(const LinkSettings& options) {
  if (options.servers.empty()) return fail(ErrorCode::invalid_argument, {"no NATS server is named"});
  for (std::size_t i = 0; i < options.servers.size(); ++i) {
    if (sound_url(options.servers[i])) continue;
    return fail(ErrorCode::invalid_argument,
                {"NATS server ", i + 1, " is not a URL such as nats://host:4222"});
  }
  const Security& security = options.security;
  if (!sound_secret(security.user) || !sound_secret(security.password) || !sound_secret(security.token)) {
    return fail(ErrorCode::invalid_argument,
                {"a NATS user, password or token may hold no quote, backslash or control character"});
  }
  return first_failure(
      {check_range("replicas", options.replicas, 1, 5), check_range("timeout", options.timeout, 0, 3600),
       check_range("max_queue", static_cast<double>(options.max_queue), 1, infinity),
       check_range("loads_per_poll", static_cast<double>(options.loads_per_poll), 1, infinity)});
}

Result<Connection> connect(const LinkSettings& options) {
  Handle<natsOptions, natsOptions_Destroy> client;
  natsStatus status = natsOptions_Create(Into(client));
  if (status == NATS_OK) status = configure(client.get(), options);
  if (status != NATS_OK) return failure("set up the NATS client", status);

  Connection connection;
  status = natsConnection_Connect(Into(connection), client.get());
  if (status == NATS_OK) return connection;
  std::string places;
  for (const std::string& url : options.servers)
    places.append(places.empty() ? "" : ", ").append(place_of(url));
  return failure("connect to NATS at " + places, status);
}

}  // namespace dtc::nats
