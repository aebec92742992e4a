// Bytes in at any alignment, words out. Each of the two hashes has a ring of two blocks.
module sha256_buffer (
    input wire clock,

    // All four bytes are written. Those that the writer does not count are overwritten next.
    input wire        write,
    input wire        write_inner,
    input wire [ 6:0] write_position,  // in bytes
    input wire [31:0] write_data,      // the first byte on top

    input  wire        read_inner,
    input  wire [ 4:0] read_position,  // in words
    output wire [31:0] read_data       // one cycle later
);
    wire [4:0] this_word = write_position[6:2];
    wire [4:0] next_word = this_word + 5'd1;

    genvar lane;
    generate
        for (lane = 0; lane < 4; lane = lane + 1) begin : lanes
            localparam [2:0] LANE = lane;
            // Which byte of the data lands here, and a borrow if that is in the next word.
            wire [2:0] offset = LANE - {1'b0, write_position[1:0]};
            wire [4:0] word = offset[2] ? next_word : this_word;

            // A word that is read while it is written is not yet present, and goes unused.
            (* no_rw_check *) reg [7:0] bytes[0:63];
            reg [7:0] out;

            always @(posedge clock) begin
                if (write) bytes[{write_inner, word}] <= write_data[{~offset[1:0], 3'd0}+:8];
                out <= bytes[{read_inner, read_position}];
            end

            assign read_data[8*(3-lane)+:8] = out;
        end
    endgenerate
endmodule
