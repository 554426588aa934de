#include "adapters/cli/serve/remote.hpp"

#include <dtc/proxy.hpp>

#include "adapters/scenario/text_file.hpp"
#include "services/base/plain_text.hpp"
#include "services/base/text.hpp"

namespace dtc::cli {

Status read_credential(std::string& text, const std::optional<std::filesystem::path>& path,
                       std::string_view content, std::string_view format) {
  if (!path) return {};
  const Result<std::string> read = scenario::read_text_file(*path, content, format);
  if (!read) return read.status();
  text = trimmed(*read);
  // An empty file must not pass for none.
  if (text.empty())
    return fail(ErrorCode::bad_file, {path->string(), " is empty, and should hold ", content});
  return {};
}

scenario::Exercise::MakeCore maker_for(const RemoteRequest& request) {
  if (!request.address) return {};
  return [request](const Settings& settings) -> Result<Core> {
    proxy::ConnectionSettings client{.address = *request.address, .deadline = request.deadline};
    const Status read = first_failure(
        {read_credential(client.token, request.token_file, "a token", "text"),
         read_credential(client.trusted_certificates, request.trust_file, "a certificate", "PEM")});
    if (!read) return read.error();
    return proxy::connect(settings, client);
  };
}

}  // namespace dtc::cli
