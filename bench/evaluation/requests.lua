-- Sends prepared requests in turn. Preparing them keeps wrk itself from being what is measured.
-- Arguments: a file with one request per line: method, path, header name, header value, body; tab-separated.
local prepared, position = {}, 0

function init(args)
  for line in io.lines(args[1]) do
    local method, path, name, value, body = line:match("([^\t]*)\t([^\t]*)\t([^\t]*)\t([^\t]*)\t(.*)")
    local headers = { [name] = value }
    if body == "" then body = nil else headers["content-type"] = "application/json" end
    prepared[#prepared + 1] = wrk.format(method, path, headers, body)
  end
end

function request()
  position = position % #prepared + 1
  return prepared[position]
end

function done(summary)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  io.write(string.format("\nRESULT %d %d %d\n", summary.requests, summary.duration, failed))
end
