// Verifies an LMS or HSS signature over SHA-256 (RFC 8554 and RFC 9858). See docs/fpga.md.
module lms_verifier #(
    parameter LEVELS = 8,  // the most levels, from 1 to 8
    parameter N = 0,       // 24 or 32 bytes, or 0 for both
    parameter H = 0,       // 5, 10, 15, 20 or 25, or 0 for all
    parameter W = 0        // 1, 2, 4 or 8, or 0 for all
) (
    input wire clock,
    input wire reset,  // synchronous

    // `start` takes the lengths, unless `busy`. The verdict stays until the next start or reset.
    input  wire        start,
    input  wire [31:0] key_bytes,
    input  wire [31:0] signature_bytes,
    output wire        busy,
    output wire        accept,
    output wire        reject,

    // A request stays until the cycle in which `read_ready` brings its word.
    output wire        read_valid,
    output wire        read_key,      // of the key, and not of the signature
    output wire [14:0] read_address,  // in words, from the start of either
    input  wire        read_ready,
    input  wire [31:0] read_data,     // big-endian

    // A byte passes when both are high. One more transfer, with `message_end`, carries no byte.
    input  wire       message_valid,
    output wire       message_ready,
    input  wire [7:0] message_data,
    input  wire       message_end
);
    // Verilog-2005 has no $error, so a wrong parameter names a module that does not exist.
    generate
        if (LEVELS < 1 || LEVELS > 8 || N != 0 && N != 24 && N != 32 || H < 0 || H > 25 ||
            H % 5 != 0 || W != 0 && W != 1 && W != 2 && W != 4 && W != 8) begin : refusal
            LEVELS_N_H_or_W_is_out_of_range error ();
        end
    endgenerate

    wire hash_inner, hash_ready, hash_append, hash_finish, digest_valid, digest_inner;
    wire [2:0] hash_bytes, digest_index;
    wire [31:0] hash_data, digest;

    lms_control #(.LEVELS(LEVELS), .N(N), .H(H), .W(W)) control (
        .clock(clock),
        .reset(reset),
        .start(start),
        .key_bytes(key_bytes),
        .signature_bytes(signature_bytes),
        .busy(busy),
        .accept(accept),
        .reject(reject),
        .read_valid(read_valid),
        .read_key(read_key),
        .read_address(read_address),
        .read_ready(read_ready),
        .read_data(read_data),
        .message_valid(message_valid),
        .message_ready(message_ready),
        .message_data(message_data),
        .message_end(message_end),
        .hash_inner(hash_inner),
        .hash_ready(hash_ready),
        .hash_append(hash_append),
        .hash_data(hash_data),
        .hash_bytes(hash_bytes),
        .hash_finish(hash_finish),
        .digest_valid(digest_valid),
        .digest_inner(digest_inner),
        .digest_index(digest_index),
        .digest(digest)
    );

    sha256 hash (
        .clock(clock),
        .clear(!busy),
        .inner(hash_inner),
        .ready(hash_ready),
        .append(hash_append),
        .data(hash_data),
        .bytes(hash_bytes),
        .finish(hash_finish),
        .digest_valid(digest_valid),
        .digest_inner(digest_inner),
        .digest_index(digest_index),
        .digest(digest)
    );
endmodule
