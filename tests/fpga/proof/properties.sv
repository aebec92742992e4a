// The properties that are proved of lms_control, for every input and for any number of cycles.
//
// They watch only its ports, and nothing is assumed of the memory, the stream, `start` or `reset`.
// The hash is abstract: it answers at any time, with any digest.
module properties (
    input wire clock, reset, start,
    input wire [31:0] key_bytes, signature_bytes,
    output wire read_key,
    output wire [14:0] read_address,
    input wire read_ready,
    input wire [31:0] read_data,
    input wire message_valid, message_end,
    input wire [7:0] message_data,
    input wire hash_ready, digest_valid,
    input wire [31:0] any_word,
    input wire any_bit
);
    wire busy, accept, reject, read_valid, message_ready;
    wire hash_inner, hash_append, hash_finish, digest_inner;
    wire [31:0] hash_data;
    wire [2:0] hash_bytes, digest_index;
    reg [31:0] digest;

    lms_control control (.*);

    wire starts = start && !busy;

    // All holds from the first reset on, whatever the registers held before it.
    reg was_reset = 1'b0;
    always @(posedge clock) was_reset <= was_reset || reset;

    // ---- No read leaves the lengths that were given with `start` ----

    reg [31:0] given_key_bytes, given_signature_bytes;
    always @(posedge clock) begin
        if (starts) {given_key_bytes, given_signature_bytes} <= {key_bytes, signature_bytes};
    end

    wire [31:0] given_bytes = read_key ? given_key_bytes : given_signature_bytes;
    wire [31:0] last_byte_read = {15'd0, read_address, 2'd3};
    always @* begin
        if (was_reset && read_valid) begin
            in_bounds: assert (last_byte_read < given_bytes);
        end
    end

    // ---- Accept is never high after a reset, or midway ----

    reg started;
    always @(posedge clock) started <= !reset && (started || starts);

    always @* begin
        if (was_reset && accept) only_at_the_end: assert (started && !busy && !reject);
    end

    // ---- Accept follows only a passed comparison of every level's root ----

    // One bit of the roots is followed. The solver picks which, so the result holds for all.
    (* anyconst *) reg [2:0] word;
    (* anyconst *) reg [4:0] place;

    // That bit of the outer digest is new at each finish, and then stays. All else is free.
    reg digest_bit;
    always @* begin
        digest = any_word;
        if (digest_valid && !digest_inner && digest_index == word) digest[place] = digest_bit;
    end

    // The outer hash is known by what it is fed: four words of I, a number, and a tag.
    reg [4:0] fed;
    reg of_node_1, of_interior_node, of_message;

    // The key in use is first the given one, and then the one that it was seen to sign.
    reg [3:0] key_root_words, child_root_words;
    reg key_root_bit, child_root_bit;
    reg [3:0] roots_to_come;
    reg root_differed, message_ended;

    function [3:0] root_words(input [31:0] lms_type);
        root_words = lms_type >= 10 ? 6 : 8;
    endfunction

    wire hss = given_key_bytes[2];
    wire [14:0] key_start = hss;
    wire [4:0] child_start = 6 + key_root_words;  // after C

    always @(posedge clock) begin
        if (read_valid && read_ready && read_key) begin
            if (hss && read_address == 0) roots_to_come <= read_data <= 8 ? read_data : 15;
            if (read_address == key_start) key_root_words <= root_words(read_data);
            if (read_address == key_start + 6 + word) key_root_bit <= read_data[place];
        end

        if (hash_append && !hash_inner) begin
            if (fed != 31) fed <= fed + 1;
            if (fed == 4) of_node_1 <= hash_data == 1;
            if (fed == 5) of_interior_node <= hash_data[31:16] == 16'h8383;
            if (fed == 5) of_message <= hash_data[31:16] == 16'h8181;
            if (of_message && fed == child_start) child_root_words <= root_words(hash_data);
            if (of_message && fed == child_start + 6 + word) child_root_bit <= hash_data[place];
        end

        if (hash_finish && !hash_inner) begin
            fed <= 0;
            digest_bit <= any_bit;
            if (of_node_1 && of_interior_node) begin
                if (word < key_root_words && any_bit != key_root_bit) root_differed <= 1;
                {key_root_words, key_root_bit} <= {child_root_words, child_root_bit};
                if (roots_to_come != 15) roots_to_come <= roots_to_come - 1;
            end
        end

        if (message_valid && message_ready && message_end) message_ended <= 1;

        if (starts) {fed, roots_to_come, root_differed, message_ended} <= {5'd0, 4'd1, 2'b00};
    end

    always @* begin
        if (was_reset && accept) begin
            roots_equal: assert (!root_differed);
            every_level: assert (roots_to_come == 0);
            whole_message: assert (message_ended);
        end
    end

    `include "invariants.svh"
endmodule
