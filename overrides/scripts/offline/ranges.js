/**
 * Return the part of `response` that the Range header of `request` selects. Media elements send
 * range requests: with a complete response, Chrome cannot seek and Safari cannot play.
 * @param {Response} response
 * @param {Request} request
 * @returns {Promise<Response>} `response` itself unless the header is `bytes=N-` or `bytes=N-M`
 */
export async function applyRangeHeader(response, request) {
  const range = request.headers.get("Range")?.match(/^bytes=(\d+)-(\d*)$/);
  if (!range) return response;
  const content = await response.blob();
  const start = Number(range[1]);
  const slice = content.slice(start, range[2] ? Number(range[2]) + 1 : undefined);
  if (!slice.size) return new Response(null, { status: 416 });
  const headers = new Headers(response.headers);
  headers.set("Content-Range", `bytes ${start}-${start + slice.size - 1}/${content.size}`);
  return new Response(slice, { status: 206, headers });
}
