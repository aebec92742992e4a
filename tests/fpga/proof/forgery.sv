// One run from reset, on a well-formed signature for n = 24, H5 and W2. Its root is all zeros, and
// every digest is all ones.
module forgery (input wire clock);
    localparam LMS_TYPE = 10, OTS_TYPE = 6, LMS_TYPE_AT = 2 + 6 * (1 + 101);

    reg [1:0] age = 0;
    always @(posedge clock) if (age != 2) age <= age + 1;

    wire read_key;
    wire [14:0] read_address;
    wire at_lms_type = read_address == (read_key ? 0 : LMS_TYPE_AT);

    properties watched (
        .clock, .read_key, .read_address,
        .reset(age == 0), .start(age == 1),
        .key_bytes(48), .signature_bytes(4 * (LMS_TYPE_AT + 1 + 6 * 5)),
        .read_ready(1'b1), .read_data(at_lms_type ? LMS_TYPE : read_address == 1 ? OTS_TYPE : 0),
        .message_valid(1'b1), .message_end(1'b1), .message_data(8'd0),
        .hash_ready(1'b1), .digest_valid(1'b1), .any_word(~32'd0), .any_bit(1'b1)
    );
endmodule
