// Package cbor takes the place of github.com/fxamacker/cbor in the WebAssembly modules. apimachinery's quantities can
// be written as CBOR, so it sets up a codec as it starts. Nothing there uses the codec.
package cbor

import (
	"bytes"
	"errors"
)

// DecOptions, EncOptions and DiagOptions have the fields that apimachinery sets.
type (
	DecOptions struct {
		BignumTag, BinaryUnmarshaler, ByteStringExpectedFormat, ByteStringToString, ByteStringToTime, DupMapKey,
		ExtraReturnErrors, FieldNameByteString, FieldNameMatching, IndefLength, Inf, IntDec, MapKeyByteString,
		MaxArrayElements, MaxMapPairs, MaxNestedLevels, NaN, TagsMd, TextUnmarshaler, TimeTag, TimeTagToAny,
		UnrecognizedTagToAny, UTF8 int

		DefaultByteStringType, DefaultMapType, JSONUnmarshalerTranscoder, SimpleValues any
	}
	EncOptions struct {
		BigIntConvert, BinaryMarshaler, ByteArray, ByteSliceLaterFormat, FieldName, IndefLength, InfConvert, NaNConvert,
		NilContainers, OmitEmpty, ShortestFloat, Sort, String, TagsMd, TextMarshaler, Time, TimeTag int

		JSONMarshalerTranscoder any
	}
	DiagOptions struct {
		ByteStringText                                 bool
		MaxArrayElements, MaxMapPairs, MaxNestedLevels int
	}
)

// The values that it sets them to.
const (
	BigIntConvertReject = iota
	BignumTagForbidden
	BinaryMarshalerNone
	BinaryUnmarshalerNone
	ByteArrayToArray
	ByteSliceLaterFormatBase64
	ByteStringExpectedBase64
	ByteStringToStringAllowedWithExpectedLaterEncoding
	ByteStringToTimeAllowed
	DecTagOptional
	DupMapKeyEnforcedAPF
	EncTagNone
	ExtraDecErrorUnknownField
	FieldNameByteStringAllowed
	FieldNameMatchingCaseSensitive
	FieldNameToByteString
	IndefLengthAllowed
	IndefLengthForbidden
	InfConvertReject
	InfDecodeForbidden
	IntDecConvertSignedOrFail
	MapKeyByteStringForbidden
	NaNConvertReject
	NaNDecodeForbidden
	NilContainerAsNull
	OmitEmptyGoValue
	ShortestFloat16
	SortBytewiseLexical
	SortFastShuffle
	StringToByteString
	TagsAllowed
	TextMarshalerTextString
	TextUnmarshalerTextString
	TimeRFC3339Nano
	TimeTagToRFC3339Nano
	UTF8RejectInvalid
	UnrecognizedTagContentToAny
)

// Mode is a codec that refuses every call.
type Mode struct{}

// The real package's names for a [Mode], and for its table of simple values.
type (
	DecMode             = Mode
	DiagMode            = Mode
	UserBufferEncMode   = Mode
	SimpleValue         int
	SimpleValueRegistry struct{}
)

func (DecOptions) DecMode() (Mode, error)           { return Mode{}, nil }
func (DiagOptions) DiagMode() (Mode, error)         { return Mode{}, nil }
func (EncOptions) UserBufferEncMode() (Mode, error) { return Mode{}, nil }

func (Mode) DecOptions() DecOptions                   { return DecOptions{} }
func (Mode) EncOptions() EncOptions                   { return EncOptions{} }
func (Mode) Diagnose([]byte) (string, error)          { return "", errors.ErrUnsupported }
func (Mode) MarshalToBuffer(any, *bytes.Buffer) error { return errors.ErrUnsupported }
func (Mode) Unmarshal([]byte, any) error              { return errors.ErrUnsupported }
func (Mode) NewDecoder(any) Mode                      { return Mode{} }
func (Mode) Decode(any) error                         { return errors.ErrUnsupported }
func (Mode) Skip() error                              { return errors.ErrUnsupported }

func WithRejectedSimpleValue(SimpleValue) func(*SimpleValueRegistry) error { return nil }

func NewSimpleValueRegistryFromDefaults(...func(*SimpleValueRegistry) error) (*SimpleValueRegistry, error) {
	return &SimpleValueRegistry{}, nil
}
