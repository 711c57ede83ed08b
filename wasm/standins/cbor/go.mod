module github.com/fxamacker/cbor/v2

go 1.26.0
