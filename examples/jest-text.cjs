// Jest knows nothing of `with { type: 'text' }`; this transform gives it a file as its text.
exports.process = (source) => ({ code: `module.exports = ${JSON.stringify(source)};` });
